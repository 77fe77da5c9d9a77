"""The `bdlaw` command. Its modules import late, so that `--help` and `status` start fast."""
