format: 1
workload: transformer
description: a transformer of the size of GPT-2, over whole sequences; one step of inference, or of data-parallel training
parameters:
  batch: {default: 8, description: of one rank}
  training: false
  layers: 12
  hidden: 768
  heads: 12
  sequence: 1024
  vocabulary: 50304
  precision: f32
let:
  tokens: batch * sequence
  weights: 12 * layers * hidden^2 + vocabulary * hidden
  # The backward pass does each product twice more, for the data and for the weights.
  passes: 1 + 2 * training
arrays:
  parameters: {shape: [weights]}
  # Gradients, and the two moments of the optimiser.
  state: {shape: [1 + 3 * training * weights], temporary: true}
  activations: {shape: ["batch * (sequence * ((training ? layers : 1) * (17 * hidden + heads * sequence) + vocabulary))"], temporary: true}
steps:
  # The next input arrives, and the gradients leave, while the layers run.
  - overlap:
      - {copy: upload the input, from: cpu, to: gpu, bytes: 4 * tokens}
      - {collective: allreduce, name: sum gradients, when: training, bytes: weights * sizeof(precision)}
      - repeat: passes
        steps:
          - repeat: layers
            steps:
              - for: [inputs, outputs]
                in: [[hidden, 3 * hidden], [hidden, hidden], [hidden, 4 * hidden], [4 * hidden, hidden]]
                steps:
                  - {kernel: projections, call: gemm, with: {m: outputs, n: tokens, k: inputs}, reads: parameters, updates: activations}
                  - {kernel: bias and activation, call: elementwise, with: {n: tokens * outputs}, updates: activations}
              - for: [across, depth]
                in: [[sequence, ceil(hidden / heads)], [ceil(hidden / heads), sequence]]
                steps:
                  - {kernel: attention, call: gemm, with: {m: sequence, n: across, k: depth, batch: batch * heads}, updates: activations}
                  - {kernel: layer norms, call: layernorm, with: {rows: tokens, cols: hidden}, updates: activations}
              - {kernel: softmax, call: softmax, with: {rows: tokens * heads, cols: sequence}, updates: activations}
          - {kernel: logits, call: gemm, with: {m: vocabulary, n: tokens, k: hidden}, reads: parameters, updates: activations}
  - {kernel: optimise, when: training, call: elementwise, with: {n: weights, inputs: 6}, updates: "parameters, state"}
