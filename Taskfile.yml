version: "3"

silent: true
run: once

tasks:
  default:
    cmd: ./task --list

  setup:
    desc: Install everything that building, testing, generating and linting need
    cmds:
      - task: setup:build
      - task: setup:rig
      - task: setup:generate
      - task: setup:test
      - task: setup:lint

  setup:build:
    internal: true
    cmd: >-
      scripts/apt-install gcc libc6-dev
      libgl-dev libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev
      libvulkan1 vulkan-tools libopenxr-loader1

  setup:rig:
    internal: true
    cmd: scripts/xr-rig install

  setup:test:
    internal: true
    cmds:
      - task: setup:generate
      - scripts/apt-install draco gltfpack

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
      - scripts/apt-install shellcheck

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
    cmd: scripts/xr-rig vk go test -count=1 -p 1 -timeout 40m {{.CLI_ARGS | default "./..."}}

  generate:
    desc: Regenerate the Vulkan and OpenXR bindings and the SPIR-V
    deps: [setup:generate]
    cmd: go generate ./...

  lint:
    desc: Run go vet, golangci-lint and shellcheck
    deps: [setup:lint]
    cmds:
      - go vet ./...
      - go tool -modfile=tools/lint/go.mod golangci-lint run {{.CLI_ARGS}}
      - shellcheck task .ci/run scripts/* shaders/*.sh

  check:
    desc: Fail if generated code, SPIR-V or go.mod is stale
    deps: [setup:generate]
    cmds:
      - scripts/check-generated
      - go mod tidy -diff
