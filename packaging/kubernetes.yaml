# Three nodes on a PostgreSQL of yours. docs/scaling.md has the steps. This file is checked against Kubernetes' schema,
# but has not been run on a cluster.

apiVersion: apps/v1
kind: Deployment
metadata:
  name: match3
spec:
  replicas: 3
  selector:
    matchLabels: { app.kubernetes.io/name: match3 }
  # One node at a time, and the new one first. It must stay ready for long enough that balancers have noticed it.
  strategy:
    type: RollingUpdate
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  minReadySeconds: 5
  template:
    metadata:
      labels: { app.kubernetes.io/name: match3 }
    spec:
      # A node takes up to 20 s to hand its games over, and gives up 5 s after that. It needs no pre-stop hook.
      terminationGracePeriodSeconds: 30
      # The variables for a Service named match3 would start with MATCH3_, as the server's settings do.
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: match3 }
      containers:
        - name: match3
          # Build docker/Dockerfile, push it to your registry, and name it here.
          image: registry.example.com/match3:0.2.0
          env:
            - { name: MATCH3_DATABASE_FILE, value: /etc/match3/database/url }
            - { name: MATCH3_LOG_FORMAT, value: json }
            # Whose word is taken for a player's address. Narrow it to your ingress if you can.
            - { name: MATCH3_TRUSTED_PROXIES, value: "10.0.0.0/8,172.16.0.0/12,192.168.0.0/16" }
            # Each of these is off until the secret match3-settings has its key.
            - name: MATCH3_NODE_SECRET
              valueFrom: { secretKeyRef: { name: match3-settings, key: node-secret, optional: true } }
            - name: MATCH3_WRAPPING_SECRET
              valueFrom: { secretKeyRef: { name: match3-settings, key: wrapping-secret, optional: true } }
            - name: MATCH3_REVOKED_KEYS
              valueFrom: { secretKeyRef: { name: match3-settings, key: revoked-keys, optional: true } }
            - name: MATCH3_WEBHOOK_URL
              valueFrom: { secretKeyRef: { name: match3-settings, key: webhook-url, optional: true } }
            - name: MATCH3_WEBHOOK_SECRET
              valueFrom: { secretKeyRef: { name: match3-settings, key: webhook-secret, optional: true } }
          ports:
            - { name: players, containerPort: 8080 }
            - { name: admin, containerPort: 9090 }
          # A node opens its ports once it has reached its database, so this lets it wait for an hour.
          startupProbe:
            httpGet: { path: /healthz, port: players }
            periodSeconds: 2
            failureThreshold: 1800
          livenessProbe:
            httpGet: { path: /healthz, port: players }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          # On the admin port, which answers even when the public one is full.
          readinessProbe:
            httpGet: { path: /readyz, port: admin }
            periodSeconds: 1
            failureThreshold: 2
          # There is no limit on CPU, since throttling would hold up every move.
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: database, mountPath: /etc/match3/database, readOnly: true }
      volumes:
        # It holds the admin token that this node has made for itself, which works on all nodes.
        - name: data
          emptyDir: {}
        - name: database
          secret: { secretName: match3-database }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: match3
spec:
  maxUnavailable: 1
  # While the database is down no node is ready, and that must not keep a machine from being drained.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: { app.kubernetes.io/name: match3 }
---
# For your ingress, which ends TLS.
apiVersion: v1
kind: Service
metadata:
  name: match3
spec:
  selector: { app.kubernetes.io/name: match3 }
  ports:
    - { name: http, port: 80, targetPort: players }
---
# For your backend. Keep it private.
apiVersion: v1
kind: Service
metadata:
  name: match3-admin
spec:
  selector: { app.kubernetes.io/name: match3 }
  ports:
    - { name: http, port: 9090, targetPort: admin }
---
# For Prometheus. This name has an address for each node, ready or not.
apiVersion: v1
kind: Service
metadata:
  name: match3-nodes
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: { app.kubernetes.io/name: match3 }
  ports:
    - { name: http, port: 9090, targetPort: admin }
