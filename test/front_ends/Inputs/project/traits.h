template <class T> struct Traits {};
template <> struct Traits<int> {};
template <class T> struct Traits<T *> {};
constexpr int getSize() { return 4; }
[[deprecated("use getSize")]] int getLength();
