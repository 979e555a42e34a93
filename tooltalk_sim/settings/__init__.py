"""The one typed model of settings, from which flags, config files, keywords and manifests are all read."""
