import gc

gc.set_threshold(1_000_000)  # importing makes little garbage; conftest.py lowers it afterwards
