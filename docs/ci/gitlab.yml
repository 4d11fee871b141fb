xref:
  image: debian:12
  variables:
    CC: clang-22
    CXX: clang++-22
  # The key includes the build file: changed flags need a full reindex.
  cache:
    key:
      prefix: xref
      files: [CMakeLists.txt]
    paths: [last.idx]
  # xref.deb is the package that cpack builds. Adjust its path.
  before_script:
    - apt-get update && apt-get install -y clang-22 cmake ninja-build ./tools/xref.deb
  script:
    - cmake -S . -B build -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    - |
      if [ -f last.idx ]; then
        xref merge build --base last.idx --refresh --strict
        xref diff last.idx xref.idx --markdown > changes.md || [ $? = 1 ]
      else
        xref merge build --refresh --strict
      fi
    - cp xref.idx last.idx
  artifacts:
    paths: [xref.idx, changes.md]
