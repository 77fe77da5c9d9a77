"""What a server needs to face the public: its address, caching, and a limit on costly queries."""
