# Has the tls profile of compose.yaml take players over IPv6 too. It needs Docker Engine 27 or later: only on a network
# with IPv6 does a connection keep its address, and older engines do not route one there by default.

services:
  caddy:
    ports: ["[::]:80:80", "[::]:443:443"]

networks:
  default:
    enable_ipv6: true
