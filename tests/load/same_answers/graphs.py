"""What the queries are asked of."""

import random

from tests.graphs import graph_of

SMALL = graph_of(
    {
        "app/main.cpp": ["core/a.h", "core/io/c.h", "<vector>"],
        "app/tool.cpp": ["core/b.h"],
        "core/a.h": ["core/b.h", "<vector>"],
        "core/b.h": ["core/io/c.h"],
        "core/io/c.h": ["core/a.h", "core/io/d.h"],
        "core/io/d.h": ["core/io/c.h", "<map>"],
        "app/a.h": [],
    },
    may={"app/tool.cpp": ["app/a.h"], "core/b.h": ["<map>"]},
)


def library():
    """A made-up tree that has the names which the written queries ask for, with cycles, hubs and namesakes."""
    chance = random.Random(7)
    includes = {
        "Poco/Platform.h": [],
        "Poco/Foundation.h": ["Poco/Platform.h", "Poco/Bugcheck.h", "<string>"],
        "Poco/Bugcheck.h": ["Poco/Foundation.h", "<cstdlib>"],
        "Poco/Exception.h": ["Poco/Foundation.h"],
        "Poco/Mutex.h": ["Poco/Foundation.h", "Poco/Exception.h", "<atomic>"],
        "Poco/Thread.h": ["Poco/Mutex.h", "<atomic>", "<map>"],
        "Poco/Channel.h": ["Poco/Mutex.h"],
        "Poco/Logger.h": ["Poco/Foundation.h", "Poco/Channel.h", "Poco/Thread.h", "<vector>", "<map>"],
        "Poco/Net/Socket.h": ["Poco/Exception.h", "Poco/Thread.h"],
        "Poco/Net/HTTPClientSession.h": ["Poco/Net/Socket.h"],
        "Poco/Util/Option.h": ["Poco/Exception.h", "Poco/Util/Application.h"],
        "Poco/Util/Application.h": ["Poco/Logger.h", "Poco/Util/Option.h", "Poco/Net/Socket.h"],
    }
    for directory in ("Data", "Data/MySQL", "JSON", "JWT", "Net", "Zip"):
        for number in range(13):
            earlier = chance.sample([*includes, "<vector>", "<map>"], chance.randrange(5))
            includes[f"Poco/{directory}/Part{number}.{'h' if number % 6 else 'cpp'}"] = [*earlier, "Poco/Foundation.h"]
    return graph_of(includes, "poco")
