"""Everything that runs only on the host: pages, bundles, the runtime and the server."""
