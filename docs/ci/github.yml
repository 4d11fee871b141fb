name: xref
on: [push, pull_request]

permissions:
  contents: read

jobs:
  index:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      CC: clang-22
      CXX: clang++-22
    steps:
      - uses: actions/checkout@v6

      # xref.deb is the package that cpack builds. Adjust its path.
      - name: Install
        run: apt-get update && apt-get install -y clang-22 cmake ninja-build ./tools/xref.deb

      # The key includes the build files: changed flags need a full reindex.
      - uses: actions/cache@v5
        with:
          path: last.idx
          key: xref-${{ hashFiles('**/CMakeLists.txt', '**/*.cmake') }}-${{ github.sha }}
          restore-keys: xref-${{ hashFiles('**/CMakeLists.txt', '**/*.cmake') }}-

      - name: Index
        run: |
          cmake -S . -B build -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
          if [ -f last.idx ]; then
            xref merge build --base last.idx --refresh --strict
            xref diff last.idx xref.idx --markdown >> "$GITHUB_STEP_SUMMARY" || [ $? = 1 ]
          else
            xref merge build --refresh --strict
          fi
          cp xref.idx last.idx

      - uses: actions/upload-artifact@v7
        with:
          name: xref
          path: xref.idx
