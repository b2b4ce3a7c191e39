REPLY = "I am away on Friday."
