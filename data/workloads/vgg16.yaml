format: 1
workload: vgg16
description: VGG-16 on images of 224 x 224; one step of inference, or of data-parallel training
parameters:
  batch: {default: 64, description: of one rank}
  training: false
  precision: f32
let:
  weights: 138.36e6
  # The backward pass does each product twice more, for the data and for the weights.
  passes: 1 + 2 * training
arrays:
  parameters: {shape: [weights]}
  # Gradients, and the two moments of the optimiser.
  state: {shape: [1 + 3 * training * weights], temporary: true}
  activations: {shape: ["batch * (training ? 27e6 : 6.5e6)"], temporary: true}
steps:
  # The next input arrives, and the gradients leave, while the layers run.
  - overlap:
      - {copy: upload the input, from: cpu, to: gpu, bytes: batch * 3 * 224^2 * sizeof(precision)}
      - {collective: allreduce, name: sum gradients, when: training, bytes: weights * sizeof(precision)}
      - repeat: passes
        steps:
          - for: [inputs, outputs, size, filter, step, times]
            in:
              - [3, 64, 224, 3, 1, 1]
              - [64, 64, 224, 3, 1, 1]
              - [64, 128, 112, 3, 1, 1]
              - [128, 128, 112, 3, 1, 1]
              - [128, 256, 56, 3, 1, 1]
              - [256, 256, 56, 3, 1, 2]
              - [256, 512, 28, 3, 1, 1]
              - [512, 512, 28, 3, 1, 2]
              - [512, 512, 14, 3, 1, 3]
            steps:
              - repeat: times
                steps:
                  - kernel: convolutions
                    call: conv2d
                    with:
                      {batch: batch, in_channels: inputs, out_channels: outputs, height: size, width: size,
                       kernel_h: filter, kernel_w: filter, stride_h: step, stride_w: step,
                       pad_h: floor(filter / 2), pad_w: floor(filter / 2)}
                    reads: parameters
                    updates: activations
                  - kernel: activate and pool
                    call: elementwise
                    with: {n: batch * outputs * (size / step)^2, inputs: 1}
                    updates: activations
          - for: [inputs, outputs]
            in: [[25088, 4096], [4096, 4096], [4096, 1000]]
            steps:
              - {kernel: dense layers, call: gemm, with: {m: outputs, n: batch, k: inputs}, reads: parameters, updates: activations}
  - {kernel: optimise, when: training, call: elementwise, with: {n: weights, inputs: 6}, updates: "parameters, state"}
