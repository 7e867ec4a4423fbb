name: sekisho
description: Audits a repository's Claude Code settings, tests its expectations and shows what a pull request newly allows
branding:
  icon: shield
  color: red

inputs:
  path:
    description: The folder in which Claude Code is started
    default: .
  recursive:
    description: "true: audit and diff every project below the folder. The tests cover the folder itself"
    default: "false"
  fail-on:
    description: "The level from which a finding fails the job: error, high, review, note or never"
    default: high
  fail-on-looser:
    description: "true: fail the job when the change allows something that the base did not"
    default: "false"
  base:
    description: The branch or commit to compare with. By default a pull request's base, and no comparison on other events
    default: ""
  sarif:
    description: Also write the audit as SARIF to this file
    default: ""
  lang:
    description: en or ja
    default: en

outputs:
  audit:
    description: passed, failed or error
    value: ${{ steps.check.outputs.audit }}
  test:
    description: passed, failed or error
    value: ${{ steps.check.outputs.test }}
  diff:
    description: passed, failed (something is newly allowed), error or skipped
    value: ${{ steps.check.outputs.diff }}

runs:
  using: composite
  steps:
    - name: Build sekisho
      shell: bash
      run: sh "$GITHUB_ACTION_PATH/scripts/from-checkout.sh" --version

    - name: Audit, test and compare
      id: check
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_RECURSIVE: ${{ inputs.recursive }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_FAIL_ON_LOOSER: ${{ inputs.fail-on-looser }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_LANG: ${{ inputs.lang }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.js"
