- id: forkjoin-tidy
  name: forkjoin-tidy
  description: Refuses a commit that adds an error to fork/join code.
  entry: recipes/pre-commit
  language: script
  # A change to one file can cause a finding in another.
  pass_filenames: false
  always_run: true
