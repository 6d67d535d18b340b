"""Pictures and PDFs. These run in a worker process, and import their libraries only there."""
