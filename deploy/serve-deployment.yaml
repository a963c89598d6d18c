# Serves the roster and follows Lark, in place of the nightly CronJob.
# Add "--alert" to the arguments once the summary has recipients.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: roster
spec:
  # Several are safe, but Lark shares its events out among them, and each then fetches everything more often.
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: roster }
  template:
    metadata:
      labels: { app.kubernetes.io/name: roster }
    spec:
      automountServiceAccountToken: false
      # Or the Service below would put variables named ROSTER_PORT and the like among the settings.
      enableServiceLinks: false
      # The server stops within 10 seconds.
      terminationGracePeriodSeconds: 15
      containers:
        - name: roster
          image: registry.example.com/roster:0.1.0
          args: ["serve", "lark", "--every", "1h", "--live", "--listen", "0.0.0.0:8080"]
          envFrom:
            - secretRef:
                name: roster-lark
            - secretRef:
                name: roster-database
            # For people to sign in: ROSTER_SERVE_URL, the three ROSTER_OIDC_ variables, and ROSTER_SERVE_FINANCE.
            # With "--sign-in lark" among the arguments, the first and the last are enough.
            - secretRef:
                name: roster-sign-in
                optional: true
          env:
            - name: ROSTER_SERVE_TOKEN
              valueFrom:
                secretKeyRef: { name: roster-serve, key: ROSTER_SERVE_TOKEN }
            - name: ROSTER_SERVE_COSTS_TOKEN
              valueFrom:
                secretKeyRef: { name: roster-serve, key: ROSTER_SERVE_COSTS_TOKEN, optional: true }
          ports:
            - { name: http, containerPort: 8080 }
          # Neither probe needs the token. Once ready, the server stays so while Lark or the database is down.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests: { cpu: 100m, memory: 512Mi }
            limits: { cpu: "2", memory: 1Gi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
metadata:
  name: roster
spec:
  selector: { app.kubernetes.io/name: roster }
  ports:
    - { name: http, port: 80, targetPort: http }
