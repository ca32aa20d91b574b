# rattler-build build --recipe packaging/conda --channel conda-forge
package:
  name: fftcompare
  version: 0.3.0

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script: build.sh

requirements:
  build:
    - gcc_${{ target_platform }}
    - sysroot_${{ target_platform }} 2.28.*
    - make
  host:
    - fftw * nompi_*
    - gsl
    - if: x86_64
      then:
        - mkl-devel 2025.*
        - cuda-version 13.0.*
        - cuda-cudart-dev
        - cuda-crt-dev_linux-64
        - cuda-nvrtc-dev
        - libcufft-dev
  run:
    - __glibc >=2.28
    - python >=3.9
    - numpy
  # These are large, so the user adds them. build.sh has the commands that fftcompare then advises.
  ignore_run_exports:
    from_package: [mkl-devel, cuda-cudart-dev, cuda-nvrtc-dev, libcufft-dev]

tests:
  - script:
      - fftcompare --version | grep -F "$PKG_VERSION"
      - fftcompare --backend fftw,gsl,numpy --size 1024 --batch 1 --output run.csv
      - fftcompare compare run.csv reference --brief
      - fftcompare advise -- python -c "import numpy; [numpy.fft.fft(numpy.ones(4096)) for _ in range(2000)]"

about:
  summary: A portable FFT benchmark that verifies every output
  # The plugins fftw and gsl link those libraries.
  license: MIT AND GPL-2.0-or-later AND GPL-3.0-or-later
  license_file: LICENSE
