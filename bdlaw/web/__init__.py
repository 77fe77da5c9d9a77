"""The pages of `bdlaw serve`, and the endpoint of `bdlaw listen`."""
