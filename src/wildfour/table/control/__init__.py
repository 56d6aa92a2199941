"""The handlers of requests and timeouts. They mutate the state, and write to the output sink."""
