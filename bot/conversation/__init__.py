"""One module for each thing that a person does. `dispatch` is the way in."""
