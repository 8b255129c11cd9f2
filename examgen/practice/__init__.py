"""Practice in the browser: a thin layer over the engine, with a history of its own."""
