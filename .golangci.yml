version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - unconvert
    - usestdlibvars
  settings:
    # Imports point one way: cmd -> the programs' packages -> engine -> genomes -> minds -> swarm -> board.
    depguard:
      rules:
        board:
          list-mode: lax
          files: ["**/internal/board/*.go", "!$test"]
          deny: [{pkg: github.com/swarmchess/swarmchess/, desc: "the board is the bottom layer"}]
        perception:
          list-mode: lax
          files: ["**/internal/roles/*.go", "**/internal/kernel/*.go", "!$test"]
          deny: [{pkg: github.com/swarmchess/swarmchess/, desc: "what the minds build on knows only the board"}]
          allow:
            - github.com/swarmchess/swarmchess/internal/board
        swarm:
          list-mode: lax
          files: ["**/swarm/*.go", "!$test"]
          deny: [{pkg: github.com/swarmchess/swarmchess/, desc: "the swarm knows only the board"}]
          allow:
            - github.com/swarmchess/swarmchess/internal/board
            - github.com/swarmchess/swarmchess/internal/lot
        minds:
          list-mode: lax
          files: ["**/internal/mind/*.go", "**/internal/mind/**/*.go", "!$test"]
          deny: [{pkg: github.com/swarmchess/swarmchess/, desc: "a mind knows only the swarm and what is under it"}]
          allow:
            - github.com/swarmchess/swarmchess/internal/board
            - github.com/swarmchess/swarmchess/internal/kernel
            - github.com/swarmchess/swarmchess/internal/lot
            - github.com/swarmchess/swarmchess/internal/mind
            - github.com/swarmchess/swarmchess/internal/nearest
            - github.com/swarmchess/swarmchess/internal/roles
            - github.com/swarmchess/swarmchess/swarm
        genomes:
          list-mode: lax
          files: ["**/genomes/*.go", "!$test"]
          deny: [{pkg: github.com/swarmchess/swarmchess/, desc: "genomes know only the minds and what is under them"}]
          allow:
            - github.com/swarmchess/swarmchess/internal/atomicfile
            - github.com/swarmchess/swarmchess/internal/board
            - github.com/swarmchess/swarmchess/internal/lot
            - github.com/swarmchess/swarmchess/internal/mind
            - github.com/swarmchess/swarmchess/internal/nearest
            - github.com/swarmchess/swarmchess/internal/textfile
            - github.com/swarmchess/swarmchess/swarm
        engine:
          list-mode: lax
          files: ["**/engine/*.go", "**/config/*.go", "!$test"]
          deny: [{pkg: github.com/swarmchess/swarmchess/, desc: "the engine and the settings know none of the programs"}]
          allow:
            - github.com/swarmchess/swarmchess/genomes
            - github.com/swarmchess/swarmchess/internal/board
            - github.com/swarmchess/swarmchess/internal/lot
            - github.com/swarmchess/swarmchess/internal/nearest
            - github.com/swarmchess/swarmchess/internal/textfile
            - github.com/swarmchess/swarmchess/swarm
        programs:
          list-mode: lax
          files: ["**/internal/**/*.go", "!$test"]
          deny: [{pkg: github.com/swarmchess/swarmchess/internal/lab$, desc: "only cmd/swarmlab imports its command line"}]
        main:
          list-mode: lax
          files: ["**/cmd/*/main.go"]
          deny:
            - {pkg: github.com/swarmchess/swarmchess/engine, desc: "a main only wires things up"}
            - {pkg: github.com/swarmchess/swarmchess/internal/board, desc: "a main only wires things up"}
            - {pkg: github.com/swarmchess/swarmchess/swarm, desc: "a main only wires things up"}
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
