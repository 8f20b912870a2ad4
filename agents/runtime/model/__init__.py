"""The language model. `desk` is what agents call; it joins `prompts`, `releases`, `guards` and `client`."""
