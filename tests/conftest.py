import os

# Tests read English, whatever the language of whoever runs them.
os.environ["LANGUAGE"] = "en"
