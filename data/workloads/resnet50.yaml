format: 1
workload: resnet50
description: ResNet-50 v1.5 on images of 224 x 224; one step of inference, or of data-parallel training
parameters:
  batch: {default: 128, description: of one rank}
  training: false
  precision: f32
let:
  weights: 25.56e6
  # The backward pass does each product twice more, for the data and for the weights.
  passes: 1 + 2 * training
arrays:
  parameters: {shape: [weights]}
  # Gradients, and the two moments of the optimiser.
  state: {shape: [1 + 3 * training * weights], temporary: true}
  activations: {shape: ["batch * (training ? 22e6 : 2.5e6)"], temporary: true}
steps:
  # The next input arrives, and the gradients leave, while the layers run.
  - overlap:
      - {copy: upload the input, from: cpu, to: gpu, bytes: batch * 3 * 224^2 * sizeof(precision)}
      - {collective: allreduce, name: sum gradients, when: training, bytes: weights * sizeof(precision)}
      - repeat: passes
        steps:
          - for: [inputs, outputs, size, filter, step, times]
            in:
              - [3, 64, 224, 7, 2, 1]
              - [64, 64, 56, 1, 1, 1]
              - [64, 64, 56, 3, 1, 1]
              - [64, 256, 56, 1, 1, 1]
              - [64, 256, 56, 1, 1, 3]
              - [256, 64, 56, 1, 1, 2]
              - [64, 64, 56, 3, 1, 2]
              - [256, 128, 56, 1, 1, 1]
              - [128, 128, 56, 3, 2, 1]
              - [256, 512, 56, 1, 2, 1]
              - [128, 512, 28, 1, 1, 4]
              - [512, 128, 28, 1, 1, 3]
              - [128, 128, 28, 3, 1, 3]
              - [512, 256, 28, 1, 1, 1]
              - [256, 256, 28, 3, 2, 1]
              - [512, 1024, 28, 1, 2, 1]
              - [256, 1024, 14, 1, 1, 6]
              - [1024, 256, 14, 1, 1, 5]
              - [256, 256, 14, 3, 1, 5]
              - [1024, 512, 14, 1, 1, 1]
              - [512, 512, 14, 3, 2, 1]
              - [1024, 2048, 14, 1, 2, 1]
              - [512, 2048, 7, 1, 1, 3]
              - [2048, 512, 7, 1, 1, 2]
              - [512, 512, 7, 3, 1, 2]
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
                  - kernel: normalise and activate
                    call: elementwise
                    with: {n: batch * outputs * (size / step)^2, inputs: 2}
                    updates: activations
          - for: [inputs, outputs]
            in: [[2048, 1000]]
            steps:
              - {kernel: dense layers, call: gemm, with: {m: outputs, n: batch, k: inputs}, reads: parameters, updates: activations}
  - {kernel: optimise, when: training, call: elementwise, with: {n: weights, inputs: 6}, updates: "parameters, state"}
