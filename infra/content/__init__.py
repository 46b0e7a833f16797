"""Content packs: other people's oracles and translations, obtained at build time and kept out of git.

Only the standard library is used here, because the build hook runs before any dependency is installed.
"""
