"""From a question to the values, descriptions and part of the schema that it means."""
