"""The API's routes, one module a resource. A route validates, calls one function and shapes the answer."""
