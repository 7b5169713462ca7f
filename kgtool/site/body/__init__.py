"""A page's Markdown to HTML. `render.render_body` is the way in."""
