version: "2"

run:
  build-tags: [release]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting

  settings:
    nolintlint:
      require-explanation: true
      require-specific: true

    # Imports run one way: cli → app → display, ui, renderer → passes → gpuscene, gbuffer → gpu → native.
    # Each rule names the packages that may import its subject. Tests may reach across.
    depguard:
      rules:
        cli:
          files: ["!$test", "!${config-path}/main.go", "!**/internal/cli/**"]
          deny:
            - { pkg: vrrender/internal/cli, desc: only main imports the command line }
        app:
          files: ["!$test", "!**/internal/{cli,app}/**"]
          deny:
            - { pkg: vrrender/internal/app, desc: only cli imports the loop }
        settings-diagnose:
          files: ["!$test", "!**/internal/{cli,app,settings,ui}/**", "!**/internal/diagnose/{bench,verify,report}/**"]
          deny:
            - { pkg: vrrender/internal/settings, desc: it lies above this package }
            - { pkg: vrrender/internal/diagnose/bench, desc: it lies above this package }
            - { pkg: vrrender/internal/diagnose/verify, desc: it lies above this package }
            - { pkg: vrrender/internal/diagnose/report, desc: it lies above this package }
        viewer:
          files: ["!$test", "!**/internal/{cli,app,display,settings,ui,viewer}/**"]
          deny:
            - { pkg: vrrender/internal/viewer, desc: it lies above this package }
        display-ui-renderer:
          files: ["!$test", "!**/internal/{cli,app,display,settings,ui}/**", "!**/internal/diagnose/{bench,verify}/**", "!${config-path}/renderer/**"]
          deny:
            - { pkg: vrrender/renderer, desc: it lies above this package }
            - { pkg: vrrender/internal/display, desc: it lies above this package }
            - { pkg: vrrender/internal/ui, desc: it lies above this package }
        renderer:
          files: ["${config-path}/renderer/**"]
          deny:
            - { pkg: vrrender/internal/display, desc: the renderer does not know which display it serves }
            - { pkg: vrrender/internal/ui, desc: the renderer does not know the panel }
        passes:
          files: ["!$test", "!**/internal/{cli,app,display,settings,ui}/**", "!**/internal/diagnose/{bench,verify}/**", "!${config-path}/{renderer,passes}/**"]
          deny:
            - { pkg: vrrender/passes, desc: it lies above this package }
        gpuscene-gbuffer:
          files: ["!$test", "!**/internal/{cli,app,display,settings,ui}/**", "!**/internal/diagnose/{bench,verify}/**", "!${config-path}/{renderer,passes}/**"]
          deny:
            - { pkg: vrrender/internal/gpuscene, desc: it lies above this package }
            - { pkg: vrrender/gbuffer, desc: it lies above this package }
        gpu:
          files: ["!$test", "**/internal/gpu/**"]
          deny:
            - { pkg: vrrender/scenes, desc: the device knows nothing of what is drawn }
        read-before-prepare:
          files: ["!$test", "${config-path}/scenes/{gltf,atrium,city}/**"]
          deny:
            - { pkg: vrrender/scenes/prepare, desc: "a scene goes one way: read, prepare, upload" }
        prepare-after-read:
          files: ["!$test", "${config-path}/scenes/prepare/**", "**/internal/gpuscene/**"]
          deny:
            - { pkg: vrrender/scenes/gltf, desc: "a scene goes one way: read, prepare, upload" }
        no-vulkan:
          files: ["${config-path}/{renderer,passes,gbuffer}/**", "**/internal/{gpuscene,ui,diagnose}/**"]
          deny:
            - { pkg: vrrender/internal/native, desc: use the types of internal/gpu }
        bindings:
          files: ["**/internal/native/**"]
          deny:
            - { pkg: vrrender/internal/gpu, desc: it lies above the bindings }
        no-device:
          files: ["${config-path}/{scenes,visibility,foveation,assets,shaders}/**", "**/internal/viewer/**"]
          deny:
            - { pkg: vrrender/internal/gpu, desc: this package and its tests need no device } # and gpuscene
            - { pkg: vrrender/internal/native, desc: this package and its tests need no device }
            - { pkg: vrrender/internal/display, desc: this package and its tests need no device }
            - { pkg: vrrender/renderer, desc: this package and its tests need no device }
            - { pkg: vrrender/passes, desc: this package and its tests need no device }
            - { pkg: vrrender/gbuffer, desc: this package and its tests need no device }
        unsafe:
          files: ["!**/internal/{native,gpu,display}/**", "!**/internal/ui/native/**", "!**/internal/app/memory_windows.go", "!**/scenes/gltf/inplace.go", "!**/internal/e2e/chips/stderr_linux.go", "!${config-path}/capture/**"]
          deny:
            - { pkg: unsafe, desc: unsafe stays in the bottom packages }

  exclusions:
    generated: strict
    presets: [std-error-handling]
    rules:
      # The generated scenes use shape as a drawing language, which a prefix on every word would bury.
      - { source: '\. "vrrender/scenes/internal/shape"', text: dot imports }

formatters:
  enable: [gofumpt]
  settings:
    gofumpt:
      module-path: vrrender

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
