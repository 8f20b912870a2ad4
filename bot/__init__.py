"""The application: channels, the conversation, the store and the command line."""
