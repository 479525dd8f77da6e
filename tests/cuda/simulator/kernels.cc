/* The backend's kernels, as plain C++. */
// NOLINTBEGIN(bugprone-suspicious-include)
#include "cuda/kernels.cu"
#include "cuda/bound.cu"
// NOLINTEND(bugprone-suspicious-include)
