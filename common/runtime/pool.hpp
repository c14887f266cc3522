#pragma once

#include <memory>
#include <typeindex>
#include <utility>
#include <vector>

namespace saturate {

/// Objects that several variants use in turn, each made when it is first asked for.
class Pool {
 public:
  Pool() = default;
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  ~Pool() {
    exclusive_.reset();
    while (!shared_.empty()) shared_.pop_back();  // later ones may refer to earlier ones
  }

  /// The one `T`, which the first call makes of its arguments.
  template <class T, class... Args>
  [[nodiscard]] T& shared(Args&&... args) {
    for (const auto& [type, object] : shared_) {
      if (type == typeid(T)) return *static_cast<T*>(object.get());
    }
    const auto object = std::make_shared<T>(std::forward<Args>(args)...);
    shared_.emplace_back(typeid(T), object);
    return *object;
  }

  /// Like `shared`, but it lasts only until another type is asked for in this way. Variants that
  /// cannot share their buffers then take no more memory than the largest of them.
  template <class T, class... Args>
  [[nodiscard]] T& exclusive(Args&&... args) {
    if (!exclusive_ || exclusive_type_ != typeid(T)) {
      exclusive_.reset();
      exclusive_ = std::make_shared<T>(std::forward<Args>(args)...);
      exclusive_type_ = typeid(T);
    }
    return *static_cast<T*>(exclusive_.get());
  }

 private:
  std::type_index exclusive_type_ = typeid(void);
  std::shared_ptr<void> exclusive_;
  std::vector<std::pair<std::type_index, std::shared_ptr<void>>> shared_;
};

}  // namespace saturate
