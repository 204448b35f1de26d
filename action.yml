name: cfngate
description: Check CloudFormation templates against Rego and Guard policies, and annotate the pull request
branding: {icon: shield, color: orange}

inputs:
  paths:
    description: Templates, folders or cdk.out, one a line
    default: .
  policies:
    description: Policy files, folders or builtin:PACK, one a line. Replaces the list in cfngate.yaml
  config:
    description: The settings file. By default, the nearest cfngate.yaml
  baseline:
    description: A file of accepted findings, from cfngate check --write-baseline
  previous:
    description: The template now deployed, which makes the check an update of one template
  parameters:
    description: A file of parameter values
  arguments:
    description: Further arguments of cfngate check, one a line, such as --region=eu-west-1
  working-directory:
    description: The folder to run in
    default: .
  program:
    description: A cfngate that is already installed. By default, the action builds its own version once, and caches it

outputs:
  exit-code:
    description: 0 passed, 1 a rule is broken, 2 an error, 3 a rule could not be decided
    value: ${{ steps.check.outputs.exit-code }}
  sarif:
    description: The path of the SARIF report
    value: ${{ steps.check.outputs.sarif }}
  junit:
    description: The path of the JUnit report
    value: ${{ steps.check.outputs.junit }}
  markdown:
    description: The path of the pull request comment
    value: ${{ steps.check.outputs.markdown }}
  html:
    description: The path of the HTML report
    value: ${{ steps.check.outputs.html }}
  json:
    description: The path of the JSON report
    value: ${{ steps.check.outputs.json }}

runs:
  using: composite
  steps:
    - id: source
      if: inputs.program == ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/key.sh"
    - id: cached
      if: inputs.program == ''
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ runner.temp }}/cfngate-program
    - if: inputs.program == '' && steps.cached.outputs.cache-hit != 'true'
      uses: actions/setup-go@v5
      with:
        go-version: "1.26"
        cache: false
    - if: inputs.program == '' && steps.cached.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/build.sh"
    - if: inputs.program == '' && steps.cached.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ runner.temp }}/cfngate-program
    - id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # An expression inside `run` would be read as shell code.
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_POLICIES: ${{ inputs.policies }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_PREVIOUS: ${{ inputs.previous }}
        INPUT_PARAMETERS: ${{ inputs.parameters }}
        INPUT_ARGUMENTS: ${{ inputs.arguments }}
        INPUT_PROGRAM: ${{ inputs.program }}
      run: bash "$GITHUB_ACTION_PATH/action/check.sh"
