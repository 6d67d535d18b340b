"""Discord: one thin cog to a topic. Cards are in `ui`, pictures and PDFs in `media`."""
