"""A Moodle backup. Only the members that hold teaching material are opened, and only its fields are kept."""
