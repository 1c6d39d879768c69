"""The gazetteer, and the resolver that picks one of its places for each name in a text."""
