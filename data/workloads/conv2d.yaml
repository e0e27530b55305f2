format: 1
workload: conv2d
description: a forward convolution of NCHW images, by the library's fastest algorithm
sizes: global
parameters:
  batch: 32
  in_channels: 64
  out_channels: 64
  height: 56
  width: 56
  kernel_h: 3
  kernel_w: 3
  stride_h: 1
  stride_w: 1
  pad_h: 0
  pad_w: 0
  precision: f64
let:
  images: ceil(batch / ranks)
  out_height: floor((height + 2 * pad_h - kernel_h) / stride_h) + 1
  out_width: floor((width + 2 * pad_w - kernel_w) / stride_w) + 1
require:
  - that: kernel_h <= height + 2 * pad_h && kernel_w <= width + 2 * pad_w
    otherwise: the filter is larger than the padded image; shrink it, or pad more
arrays:
  input: {shape: [images, in_channels, height, width]}
  filters: {shape: [out_channels, in_channels, kernel_h, kernel_w]}
  output: {shape: [images, out_channels, out_height, out_width]}
steps:
  - kernel: convolve
    call: conv2d
    with:
      batch: images
      in_channels: in_channels
      out_channels: out_channels
      height: height
      width: width
      kernel_h: kernel_h
      kernel_w: kernel_w
      stride_h: stride_h
      stride_w: stride_w
      pad_h: pad_h
      pad_w: pad_w
    reads: input, filters
    writes: output
