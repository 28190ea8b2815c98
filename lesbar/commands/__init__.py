"""One module a command. Each imports its heavy parts inside the command, so that `--help` is quick."""
