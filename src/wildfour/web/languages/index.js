// Made by `make languages`.
export const codes = ["en", "de", "es", "fr"];
