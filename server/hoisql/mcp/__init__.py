"""The front end for agents, over the Model Context Protocol."""
