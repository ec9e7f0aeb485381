version: "3"

silent: true
run: once

tasks:
  default:
    cmd: ./task --list

  setup:
    desc: Install everything that building, testing, generating, linting and releasing need
    cmds:
      - task: setup:build
      - task: setup:rig
      - task: setup:generate
      - task: setup:test
      - task: setup:lint
      - task: setup:test:release

  setup:build:
    internal: true
    cmd: >-
      scripts/apt-install gcc g++ libc6-dev
      libgl-dev libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev
      libvulkan1 vulkan-tools libopenxr-loader1

  setup:rig:
    internal: true
    cmd: scripts/xr-rig install

  setup:test:
    internal: true
    cmds:
      - task: setup:generate
      - scripts/apt-install draco fonts-dejavu-core gltfpack python3-pyparsing python3-jinja2
      - scripts/xr-rig install-chips

  setup:generate:
    internal: true
    cmds:
      - task: setup:build
      - task: setup:rig
      - scripts/apt-install glslc spirv-tools

  setup:lint:
    internal: true
    cmds:
      - task: setup:build
      - task: setup:windows
      - scripts/apt-install shellcheck

  setup:windows:
    internal: true
    cmd: scripts/apt-install g++-mingw-w64-x86-64-posix

  setup:release:
    internal: true
    cmds:
      - task: setup:build
      - task: setup:rig
      - task: setup:windows
      - scripts/apt-install zip

  setup:test:release:
    internal: true
    cmds:
      - task: setup:release
      - scripts/apt-install unzip wine wine64

  build:
    desc: Build ./vrrender
    deps: [setup:build]
    cmd: go build .

  run:
    desc: "Build and run the program: ./task run -- --scene sponza"
    deps: [build]
    cmd: scripts/with-vulkan ./vrrender {{.CLI_ARGS}}

  test:
    desc: "Run the tests on the rig, or some of them: ./task test -- ./capture -run Eyes"
    deps: [setup:test]
    # Go's test cache cannot see the rig, nor the programs that tests build and start.
    cmd: scripts/xr-rig vk go test -count=1 -p 2 -timeout 2h {{.CLI_ARGS | default "./..."}}

  test:quick:
    desc: Run the tests that need no display, and a few of the renderer's, in about a minute
    deps: [setup:test]
    vars:
      PICTURES: >-
        TestMarkerLandsOnTheComputedPixel TestWhatOneEyeAloneSeesIsDrawn TestEachLayersStencilFollowsItsOwnMesh
        TestTexturesAreUprightAndCutOut TestLightingMatchesTheGltfBRDF TestShadowFallsWhereItIsComputed
        TestCreaseDarkensAsComputedInBothEyes TestPanesGiveTheComputedColourInAnyOrder TestJointsTurnNormals
        TestExposureIsInEV100 TestHaloIsRoundAndStaysInItsEye TestMovingObjectLeavesNoGhost TestFramesAllocateNothing
        TestBouncedLightFallsOnWhatMovesAndOnGlass TestMetalInAClosedRoomShowsTheRoomAndNotTheSky
        TestAMarkerBehindTheHeadLandsInAMirrorWhereItsImageShould
    cmds:
      - >-
        scripts/xr-rig vk go test -count=1 ./assets/... ./capture/outfile ./foveation ./visibility ./scenes/... ./shaders/... ./passes
        ./internal/cli ./internal/settings ./internal/viewer/... ./internal/display/autoscale ./internal/gpu/... ./internal/gpuscene
      # go test passes when a name matches nothing.
      - for name in {{.PICTURES}}; do grep -q "^func $name(" renderer/*_test.go || { echo "renderer has no $name" >&2; exit 1; }; done
      - scripts/xr-rig vk go test -count=1 ./renderer -run '^({{.PICTURES | replace " " "|"}})$'

  release:
    desc: Make the Windows zip, the Linux tarball and their checksums in dist/
    deps: [setup:release]
    cmd: scripts/release dist

  test:release:
    desc: Make the packages and test them, the Windows one under Wine
    cmds:
      - task: setup:test:release
      - task: release
      - scripts/xr-rig vk go test -count=1 -timeout 20m -tags release -run '^TestRelease' ./internal/e2e {{.CLI_ARGS}}

  generate:
    desc: Regenerate the Vulkan and OpenXR bindings and the SPIR-V
    deps: [setup:generate]
    cmd: go generate ./...

  lint:
    desc: Run go vet, golangci-lint and shellcheck
    deps: [setup:lint]
    cmds:
      - go vet -tags release ./...
      - go tool -modfile=tools/lint/go.mod golangci-lint run {{.CLI_ARGS}}
      - task: lint:windows
      - shellcheck task .ci/run scripts/*

  lint:windows:
    desc: Run golangci-lint on the packages that have Windows files
    deps: [setup:windows]
    vars:
      PACKAGES:
        sh: git ls-files '*_windows.go' | xargs dirname | sort -u | xargs printf './%s '
    # Under for-windows, go tool would build the linter itself for Windows.
    cmd: scripts/for-windows "$(go tool -modfile=tools/lint/go.mod -n golangci-lint)" run --tests=false {{.PACKAGES}} {{.CLI_ARGS}}

  check:
    desc: Fail if generated code, SPIR-V or go.mod is stale
    deps: [setup:generate]
    cmds:
      - scripts/check-generated
      - go mod tidy -diff
