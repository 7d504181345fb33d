"""Ends TLS in front of a server on loopback, with a new certificate for "localhost" that it leaves in FOLDER/cert.pem.

usage: tls_proxy.py FOLDER SERVER_PORT. It prints its own port, and takes one small request on each connection.
"""
import socket
import ssl
import subprocess
import sys

folder, server_port = sys.argv[1:]
certificate, key = f"{folder}/cert.pem", f"{folder}/key.pem"
subprocess.run(
    [
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "ed25519",
        "-nodes",
        "-subj",
        "/CN=localhost",
        "-addext",
        "subjectAltName=DNS:localhost",
        "-out",
        certificate,
        "-keyout",
        key,
    ],
    check=True,
)
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain(certificate, key)
with tls.wrap_socket(socket.create_server(("127.0.0.1", 0)), server_side=True) as listener:
    print(listener.getsockname()[1], flush=True)
    while True:
        try:
            client, _ = listener.accept()
        except OSError:  # the client has refused the certificate
            continue
        with client, socket.create_connection(("127.0.0.1", int(server_port))) as server:
            server.sendall(client.recv(4096).replace(b"\r\n\r\n", b"\r\nConnection: close\r\n\r\n"))
            client.sendall(server.makefile("rb").read())
