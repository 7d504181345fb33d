/* Has Windows trust the authority whose certificate is in this DER file. For Wine's prefix in windows.test.js. */
#include <stdio.h>
#include <windows.h>

int main(int argc, char** argv) {
    static BYTE certificate[4096];
    FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) return 2;
    const DWORD size = (DWORD)fread(certificate, 1, sizeof certificate, file);
    HCERTSTORE roots = CertOpenStore(CERT_STORE_PROV_SYSTEM_W, 0, 0, CERT_SYSTEM_STORE_LOCAL_MACHINE, L"Root");
    const BOOL added =
        CertAddEncodedCertificateToStore(roots, X509_ASN_ENCODING, certificate, size, CERT_STORE_ADD_ALWAYS, NULL);
    return CertCloseStore(roots, 0) && added ? 0 : 1;
}
