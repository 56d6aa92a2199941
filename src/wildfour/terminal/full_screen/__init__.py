"""The full-screen client, built on Textual."""
