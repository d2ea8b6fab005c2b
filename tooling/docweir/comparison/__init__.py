"""The one comparison of what readers get, for fixes, `rename`, `move` and `diff`.

`nodes` describes a block or a page, and `site` all that a variant publishes. `differences` lists
how two of either differ, apart from what is `allowed`, and `uncompared` says what is in neither.
Lint needs only the first level, so this module imports nothing.
"""
