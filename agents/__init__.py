"""One module an agent. Each turns typed input into typed facts."""
