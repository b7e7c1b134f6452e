# rattler-build build --recipe packaging/conda --channel conda-forge
context:
  version: 1.1.0

recipe:
  name: jumpfit
  version: ${{ version }}

source:
  - path: ../..
  # Linked statically; see build.sh. CJSON_URL may name a mirror or a local file.
  - url: ${{ env.get("CJSON_URL", default="https://github.com/DaveGamble/cJSON/archive/refs/tags/v1.7.18.tar.gz") }}
    sha256: 3aa806844a03442c00769b83e99970be70fbef03735ff898f4811dd03b9f5ee5
    target_directory: cjson

outputs:
  - package:
      name: libjumpfit
    build:
      script: bash -e "$RECIPE_DIR/build.sh" library
    requirements:
      build:
        - ${{ compiler('c') }}
        - ${{ stdlib('c') }}
        - meson
        - ninja
        - pkg-config
      host:
        - openblas
      run:
        - libopenblas
      run_exports:
        - ${{ pin_subpackage('libjumpfit', upper_bound='x') }}
    tests:
      - files:
          source: [examples/]
        requirements:
          run:
            - ${{ compiler('c') }}
            - cmake
            - ninja
            - pkg-config
        script:
          - pkg-config --cflags --libs jumpfit
          - cmake -G Ninja -S examples/cmake -B example -DCMAKE_PREFIX_PATH="$PREFIX"
          - cmake --build example
          - tail -n +2 examples/data/nile.csv | cut -d, -f2 | example/find_jumps | grep 'row 27'

  - package:
      name: jumpfit
    build:
      script: bash -e "$RECIPE_DIR/build.sh" python
      python:
        version_independent: true
        entry_points:
          - jumpfit = jumpfit._command:main
    requirements:
      build:
        - ${{ compiler('c') }}
        - ${{ stdlib('c') }}
        - ninja
        - pkg-config
      host:
        - python
        - pip
        - meson-python
        - openblas
      run:
        - libopenblas
        - python >=3.9
        - numpy >=1.22
        - pandas >=1.5
        - openpyxl
        - matplotlib-base >=3.6
        - tqdm
      ignore_run_exports:
        from_package: [python]
    tests:
      - files:
          source: [examples/data/nile.csv]
        script:
          - jumpfit examples/data/nile.csv | grep '1898 and 1899'

about:
  summary: Finds the jumps in noisy samples and fits the curve between them
  license: MIT
  license_file:
    - LICENSE
    - LICENSE.cJSON
