#pragma once

namespace saturate::copy {

enum class Direction { to_gpu, to_host };

}  // namespace saturate::copy
