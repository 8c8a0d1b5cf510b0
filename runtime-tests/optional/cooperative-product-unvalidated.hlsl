// The example, on a product of 8x16 and 16x16 matrices. Row r of the left one is r + 1 throughout, but for a zero in
// its last place; each row of the right one counts from 1 to 16. So row r of the product is that count times
// 15 (r + 1).
// --stage cs_6_2
// --groups 2,1
// --flags -enable-16bit-types -fspv-target-env=vulkan1.3
// --push 8 16 16
// --buffer left = 1*15 0  2*15 0  3*15 0  4*15 0  5*15 0  6*15 0  7*15 0  8*15 0
// --buffer right = 1..16*16
// --buffer product = [128]
// --expect product = 15 30 45 60 75 90 105 120 135 150 165 180 195 210 225 240  30 60 _*13 480  45 _*14 720
//     60 _*14 960  75 _*14 1200  90 _*14 1440  105 _*14 1680  120 240 _*13 1920
#include "../../shaders/examples/optional/cooperative_product.hlsl"
