"""What readers are given beside an act. None of it is stored."""
