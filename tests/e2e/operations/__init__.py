"""The server as its operator meets it: restarts, crashes, disks, logs, proxies and clusters."""
