"""Practice in the browser: a thin layer over the engine and the ledger."""
