# Syncs every night. Add "--alert" to the arguments once the summary has recipients.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: roster-sync
spec:
  schedule: "0 3 * * *"
  timeZone: Asia/Shanghai
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      activeDeadlineSeconds: 3600
      backoffLimit: 1
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          containers:
            - name: roster
              image: registry.example.com/roster:0.1.0
              args: ["sync-roster"]
              envFrom:
                - secretRef:
                    name: roster-lark
                - secretRef:
                    name: roster-database
              resources:
                requests: { cpu: 100m, memory: 128Mi }
                limits: { cpu: "1", memory: 1Gi }
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
