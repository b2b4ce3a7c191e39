from wording import REPLY


def reply(messages):
    return REPLY
