"""After text is protected, what can an adversary still learn?"""
