"""The methods that answer questions, and the dispatcher that decides which of them runs."""
